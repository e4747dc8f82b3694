// The service worker behind "your move" notifications: a tap on one brings its game to the front.
self.addEventListener("notificationclick", (event) => {
  const link = event.notification.data;
  event.notification.close();
  event.waitUntil(
    self.clients
      .matchAll({ type: "window", includeUncontrolled: true })
      .then((tabs) => tabs.find((tab) => tab.url === link)?.focus() ?? self.clients.openWindow(link)),
  );
});
