export const sessionKey = (session: string): string => `claude:${session}`;

/** Old agent ids are seven digits, too few to be unique outside their session. */
export const agentKey = (session: string, agent: string): string =>
  `claude:${session}:agent:${agent}`;

export const outputKey = (fileName: string): string => `claude:output:${fileName}`;

/** A title in another file names its conversation only by the last message that it covers. */
export const leafKey = (uuid: string): string => `claude:leaf:${uuid}`;
