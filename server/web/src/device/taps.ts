// Makes a double tap one tap. The second would otherwise land on whatever the first put under the finger.

const withinMs = 450;
const withinPixels = 24;

export function ignoreDoubleTaps(): void {
  let last: MouseEvent | undefined;
  const onClick = (tap: MouseEvent) => {
    // A click from the keyboard has no place.
    if (tap.detail === 0) return;
    const again =
      last &&
      tap.timeStamp - last.timeStamp < withinMs &&
      Math.hypot(tap.clientX - last.clientX, tap.clientY - last.clientY) < withinPixels;
    if (again) {
      tap.preventDefault();
      tap.stopPropagation();
    } else {
      last =
        tap.target instanceof Element && tap.target.closest("button:not([data-repeats])") ? tap : undefined;
    }
  };
  const onKey = (key: KeyboardEvent) => {
    if (key.repeat && key.key === "Enter" && !(key.target instanceof HTMLTextAreaElement))
      key.preventDefault();
  };
  addEventListener("click", onClick, true);
  addEventListener("keydown", onKey, true);
}
