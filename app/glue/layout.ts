// Keyboard and pointer behaviour that the page's markup asks for by data attributes.

const STEPS: Partial<Record<string, number>> = { ArrowUp: -1, ArrowLeft: -1, ArrowDown: 1, ArrowRight: 1 };

/** Within `[data-arrows]`, arrow keys move between the buttons, so that a long list is one tab stop. */
export function watchArrowKeys(): void {
  addEventListener("keydown", (event) => {
    const step = STEPS[event.key];
    const group = event.target instanceof Element && event.target.closest("[data-arrows]");
    if (!step || !group) return;
    const buttons = [...group.querySelectorAll<HTMLElement>("button:enabled")];
    buttons[buttons.findIndex((button) => button === event.target) + step]?.focus();
    event.preventDefault();
  });
}

/** Dragging `[data-resizes=NAME]` sets `--NAME` to its distance from the window's right or bottom edge. */
export function watchSplitters(): void {
  addEventListener("pointerdown", ({ target, pointerId }) => {
    if (!(target instanceof HTMLElement) || !target.dataset.resizes) return;
    const property = `--${target.dataset.resizes}`;
    const upright = target.offsetHeight > target.offsetWidth;
    target.setPointerCapture(pointerId);
    target.onpointermove = ({ clientX, clientY }) => {
      document.body.style.setProperty(property, `${upright ? innerWidth - clientX : innerHeight - clientY}px`);
    };
    target.onlostpointercapture = () => (target.onpointermove = null);
  });
}

/** Scrolls to the element once the page has been drawn again. */
export function keepInSight(selector: string): void {
  requestAnimationFrame(() =>
    document.querySelector(selector)?.scrollIntoView({ block: "nearest", inline: "nearest" }),
  );
}

/** Once the page has been drawn again, scrolls one box to its first such element, or else to its top. */
export function centre(scroller: string, selector: string): void {
  requestAnimationFrame(() => {
    const box = document.querySelector(scroller);
    const top = box?.querySelector<HTMLElement>(selector)?.offsetTop ?? 0;
    box?.scrollTo(0, top - box.clientHeight / 3);
  });
}
