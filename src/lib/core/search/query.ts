/** An event must hold every term and pass every filter. Values of one filter are alternatives. */
export interface Query {
  /** Words and phrases. */
  terms: string[];
  files: string[];
  tools: string[];
  agents: string[];
  isError: boolean;
  isPrompt: boolean;
  /** Leaves out the user's notes, and what they hid from their agent. */
  forModel?: boolean;
}

const LONGEST = 1000;

/** A phrase that is still being typed has no closing quote. `file://` starts an address. */
const TOKEN = /(?:(file(?!:\/\/)|tool|agent|is):)?(?:["“]([^"”]*)(?:["”](?!\S)|$)|(\S*))/gi;

/** Whether it asks about calls and their outcome, which only a joined session knows. */
export const isAboutCalls = ({ files, tools, isError }: Query): boolean =>
  isError || files.length > 0 || tools.length > 0;

export const isEmpty = (query: Query): boolean =>
  !query.terms.length && !query.agents.length && !query.isPrompt && !isAboutCalls(query);

/** Throws a readable Error for a query that can find nothing. */
export function parseQuery(text: string): Query {
  if (text.length > LONGEST) throw new Error(`A query can have up to ${LONGEST} characters.`);
  const tokens = Array.from(text.matchAll(TOKEN), ([, filter = '', phrase, word = '']) => ({
    filter: filter.toLowerCase(),
    value: (phrase ?? word).trim().replace(/\s+/g, ' '),
  }));
  const valuesOf = (name: string): string[] => [
    ...new Set(tokens.flatMap(({ filter, value }) => (filter === name && value) || [])),
  ];
  const kinds = valuesOf('is').map((kind) => kind.toLowerCase());
  if (kinds.some((kind) => kind !== 'error' && kind !== 'prompt'))
    throw new Error('After is: write error or prompt, or put the whole word in quotes.');
  const query = {
    terms: valuesOf(''),
    files: valuesOf('file'),
    tools: valuesOf('tool'),
    agents: valuesOf('agent'),
    isError: kinds.includes('error'),
    isPrompt: kinds.includes('prompt'),
  };
  if (query.isPrompt && isAboutCalls(query))
    throw new Error('A prompt is not a call, so is:prompt goes with words and agent: only.');
  return query;
}
