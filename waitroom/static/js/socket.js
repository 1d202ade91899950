const NO_LONGER_ALLOWED = 4401;

/** A websocket that reconnects, and that takes silence for death: an iPad's socket can look open when it is not. */
export class LiveSocket {
  /** `on` has frame(frame), open(), down() and refused(). */
  constructor(path, silenceSeconds, on) {
    this.url = `${location.protocol.replace("http", "ws")}//${location.host}${path}`;
    this.silence = silenceSeconds * 1000;
    this.on = on;
    this.connect();
    document.addEventListener("visibilitychange", () => {
      if (!document.hidden && !this.isOpen && !this.ended) this.connect();
    });
    addEventListener("pagehide", () => this.drop());
    addEventListener("pageshow", (event) => event.persisted && !this.ended && this.connect());
  }

  get isOpen() {
    return this.socket?.readyState === WebSocket.OPEN;
  }

  send(frame) {
    if (this.isOpen) this.socket.send(JSON.stringify(frame));
    return this.isOpen;
  }

  /** Tests a socket that looks open: it is given up on unless something comes back in time. */
  check(seconds) {
    if (this.checking || !this.send({ type: "ping" })) return;
    this.expectWithin(seconds * 1000);
    this.checking = true;
  }

  connect() {
    this.drop();
    const socket = (this.socket = new WebSocket(this.url));
    socket.onopen = () => this.on.open();
    socket.onmessage = ({ data }) => {
      this.expectWithin(this.silence);
      this.on.frame(JSON.parse(data));
    };
    socket.onclose = ({ code }) => this.lost(code);
    this.expectWithin(this.silence);
  }

  expectWithin(milliseconds) {
    clearTimeout(this.timer);
    this.checking = false;
    this.timer = setTimeout(() => this.lost(), milliseconds);
  }

  lost(code) {
    this.drop();
    this.on.down();
    if (code === NO_LONGER_ALLOWED) this.on.refused();
    else this.timer = setTimeout(() => this.connect(), 500 + Math.random() * 1000);
  }

  /** For good: it has no right to connect. */
  end() {
    this.ended = true;
    this.drop();
  }

  drop() {
    clearTimeout(this.timer);
    if (!this.socket) return;
    this.socket.onopen = this.socket.onmessage = this.socket.onclose = null;
    this.socket.close();
    this.socket = null;
  }
}
