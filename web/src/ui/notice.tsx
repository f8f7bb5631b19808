import type { ComponentChildren } from 'preact';

interface NoticeProps {
  id?: string;
  /** Why there is nothing to show. Without it, something is on its way. */
  message?: string;
  /** The ways out. */
  children?: ComponentChildren;
}

/** Stands where a picture would. */
export function Notice({ id, message, children }: NoticeProps) {
  return (
    <div class="notice" aria-busy={!message}>
      <div>
        {message ? (
          <p key="fault" id={id} class="message" role="alert">
            {message}
          </p>
        ) : (
          <p role="status">Loading…</p>
        )}
        {children}
      </div>
    </div>
  );
}
