// The alarm is synthesised, so there is no file that could fail to load.
const TUNES = { emergency: [988, 740, 988, 740, 988], human: [523, 659], fault: [392, 330, 262] };
// Otherwise iOS mutes Web Audio in Silent mode, while it still reports that it is running.
if (navigator.audioSession) navigator.audioSession.type = "playback";
const audio = new AudioContext();
let ringing = null;

/** Browsers keep sound off until the page has been clicked or typed in. */
export function watchSound(report) {
  audio.onstatechange = () => report(audio.state === "running");
  audio.onstatechange();
  for (const type of ["click", "keydown", "touchend"]) addEventListener(type, () => audio.resume());
}

/** Repeats the tune for "emergency", "human" or "fault", or with null falls silent. */
export function ring(kind) {
  if (kind === (ringing?.kind ?? null)) return;
  ringing?.source.stop();
  ringing = kind && { kind, source: play(kind, true) };
}

export function play(kind, loop = false) {
  // A looping buffer keeps time in a hidden tab, where timers run only once a minute.
  const buffer = audio.createBuffer(1, audio.sampleRate * (kind === "emergency" ? 2 : 8), audio.sampleRate);
  const samples = buffer.getChannelData(0);
  const length = Math.floor(audio.sampleRate * 0.22);
  TUNES[kind].forEach((pitch, note) => {
    for (let i = 0; i < length; i++) {
      const swell = Math.sin((Math.PI * i) / length);
      samples[note * length + i] = 0.6 * swell * Math.sin((2 * Math.PI * pitch * i) / audio.sampleRate);
    }
  });
  const source = new AudioBufferSourceNode(audio, { buffer, loop });
  source.connect(audio.destination);
  source.start();
  return source;
}
