import { type Finding, isAlphanumeric, isDigit, type Rule, type Span } from './rule';

/** Shorter runs of letters and digits cannot be told from words. */
const MIN_RUN = 20;

/**
 * The sign of a character's entry marks base64 and its URL form, so that one look-up serves both the
 * triggers and the count of a run. The low bits hold the symbol.
 */
const IN_RUN = -0x8000;
const SYMBOL = 0x7fff;

interface State {
  children: Map<number, State>;
  wakes: { rule: number; length: number }[];
  /** The longest proper suffix that is a state too. */
  fallback?: State;
  /** Its offset in the table of moves. */
  row: number;
}

/**
 * Reads a text once, at one table look-up a character (Aho-Corasick), and calls each rule only
 * where one of its triggers stands. More rules therefore cost nothing on text without them.
 */
export class Scanner {
  readonly #rules: Rule[];
  readonly #symbols = new Int16Array(0x10000);
  readonly #moves: Int32Array;
  /**
   * States at which a trigger ends are numbered last, from this row on, so one comparison finds
   * them.
   */
  readonly #firstWaking: number;
  readonly #wakes: State['wakes'][];
  readonly #readUpTo: Int32Array;
  #width = 1;

  constructor(rules: Rule[]) {
    this.#rules = rules;
    this.#readUpTo = new Int32Array(rules.length);
    const states = breadthFirst(this.#buildTrie());
    for (let code = 0; code < 128; code++) {
      if (isAlphanumeric(code) || '+/_-'.includes(String.fromCharCode(code)))
        this.#symbols[code] = (this.#symbols[code] as number) | IN_RUN;
    }
    const quiet = states.filter((state) => state.wakes.length === 0);
    const waking = states.filter((state) => state.wakes.length > 0);
    [...quiet, ...waking].forEach((state, index) => (state.row = index * this.#width));
    this.#firstWaking = quiet.length * this.#width;
    this.#wakes = waking.map((state) => state.wakes);
    this.#moves = new Int32Array(states.length * this.#width);
    for (const { row, fallback, children } of states) {
      if (fallback) this.#moves.copyWithin(row, fallback.row, fallback.row + this.#width);
      for (const [symbol, child] of children) this.#moves[row + symbol] = child.row;
    }
  }

  /** Adds the rules' findings to `found`, and the start of each long unbroken run to `runs`. */
  scan(text: string, found: Finding[], runs: number[]): void {
    const moves = this.#moves;
    const symbols = this.#symbols;
    const firstWaking = this.#firstWaking;
    const length = text.length;
    let woken = false;
    let row = 0;
    let run = 0;
    for (let index = 0; index < length; index++) {
      const entry = symbols[text.charCodeAt(index)] as number;
      row = moves[row + (entry & SYMBOL)] as number;
      run = (run + 1) & (entry >> 15);
      if (run === MIN_RUN) runs.push(index + 1 - MIN_RUN);
      if (row < firstWaking) continue;
      if (!woken) this.#readUpTo.fill(0);
      woken = true;
      this.#wake(row, text, index + 1, found);
    }
  }

  #wake(row: number, text: string, end: number, found: Finding[]): void {
    const wakes = this.#wakes[(row - this.#firstWaking) / this.#width] as State['wakes'];
    for (let index = 0; index < wakes.length; index++) {
      const { rule, length } = wakes[index] as State['wakes'][number];
      if (end <= (this.#readUpTo[rule] as number)) continue;
      const trigger: Span = { start: end - length, end };
      this.#readUpTo[rule] = (this.#rules[rule] as Rule).find(text, trigger, found);
    }
  }

  #buildTrie(): State {
    const root = newState();
    this.#rules.forEach(({ triggers }, rule) => {
      for (const trigger of triggers) {
        let state = root;
        for (const character of trigger) {
          const symbol = this.#symbolOf(character);
          const child = state.children.get(symbol) ?? newState();
          state.children.set(symbol, child);
          state = child;
        }
        state.wakes.push({ rule, length: trigger.length });
      }
    });
    return root;
  }

  #symbolOf(character: string): number {
    const code = character.charCodeAt(0);
    if (!this.#symbols[code]) {
      const equals = isDigit(code)
        ? '0123456789'
        : character.toLowerCase() + character.toUpperCase();
      for (const equal of equals) this.#symbols[equal.charCodeAt(0)] = this.#width;
      this.#width++;
    }
    return this.#symbols[code] as number;
  }
}

const newState = (): State => ({ children: new Map(), wakes: [], row: 0 });

/** Lists the states, and gives each its fallback and the triggers that end inside it. */
function breadthFirst(root: State): State[] {
  const states = [root];
  for (const state of states) {
    for (const [symbol, child] of state.children) {
      let suffix = state.fallback;
      while (suffix && !suffix.children.has(symbol)) suffix = suffix.fallback;
      child.fallback = suffix?.children.get(symbol) ?? root;
      child.wakes.push(...child.fallback.wakes);
      states.push(child);
    }
  }
  return states;
}
