/** A file that cannot be taken. The message completes a sentence that starts with its name. */
export class Refusal extends Error {
  constructor(
    message: string,
    readonly status: 'foreign' | 'refused' = 'refused',
  ) {
    super(message);
  }
}
