// A service worker that only brings the desk forward when its pop-up is tapped. It handles no request.
addEventListener("notificationclick", (event) => {
  event.waitUntil(clients.matchAll({ type: "window", includeUncontrolled: true }).then(([page]) => page?.focus()));
});
