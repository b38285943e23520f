import { redactFor } from './outgoing';

export const privacy = {
  forOthers: (value: unknown): Promise<unknown> => redactFor('others', value),
};
