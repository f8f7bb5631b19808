/** Input that the page itself turns down, with a message meant for the visitor. */
export class Refusal extends Error {
  /** The setting whose control shows the message, when that is not the one last changed. */
  setting?: string;
}

export function blaming<T>(setting: string, action: () => T): T {
  try {
    return action();
  } catch (error) {
    if (error instanceof Refusal) error.setting = setting;
    throw error;
  }
}
