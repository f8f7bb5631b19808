import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';

interface MeasuredProps {
  class?: string;
  children(width: number): ComponentChildren;
}

/** Lets a drawing fill its box at one unit per pixel, so that text keeps its size. */
export function Measured({ class: className = '', children }: MeasuredProps) {
  const box = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(0);
  useLayoutEffect(() => {
    const element = box.current!;
    const measure = () => setWidth(element.clientWidth);
    // Drawing changes the box's height, which must not happen inside the observer's callback.
    const observer = new ResizeObserver(() => requestAnimationFrame(measure));
    observer.observe(element);
    measure();
    return () => observer.disconnect();
  }, []);
  return (
    <div ref={box} class={`measured ${className}`}>
      {width > 0 && children(width)}
    </div>
  );
}
