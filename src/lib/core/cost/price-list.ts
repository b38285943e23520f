import { TOKEN_KINDS, type Bill, type Spend, type TokenKind } from '../model/bill';

/** Dollars for a million tokens of each kind. */
export type Price = Record<'input' | 'output', number> & Partial<Record<TokenKind, number>>;

/** A model's price at a time, for a call with a context of some size. */
export type PriceTable = (model: string, context: number, time?: number) => Price | undefined;

/** Why some model calls have no cost. */
export type Gap = 'price' | 'split' | 'tokens' | 'subagents';

/** The cost of one `Spend`. It has either `usd` or `gap`. */
export interface Charge {
  time?: number;
  model?: string;
  usd?: number;
  isEstimate?: boolean;
  gap?: Gap;
}

/** A provider with no price for its cache charges for those tokens as input. */
function rateOf(price: Price, kind: TokenKind): number {
  return price[kind] ?? (kind === 'cacheWriteHour' ? price.cacheWrite : undefined) ?? price.input;
}

const sum = (numbers: number[]): number => numbers.reduce((total, one) => total + one, 0);

/** The user's own prices over a table. Make a new list when either changes. */
export class PriceList {
  private readonly own: Map<string, Price>;
  private readonly charges = new WeakMap<Bill, Charge[]>();

  constructor(
    private readonly table?: PriceTable,
    own: Record<string, Price> = {},
  ) {
    this.own = new Map(Object.entries(own));
  }

  chargesOf(bill: Bill): Charge[] {
    let charges = this.charges.get(bill);
    if (!charges) {
      const own = bill.spends.filter(({ logged }) => logged !== 'total');
      charges = [...this.sharesOfTotal(bill), ...own.map((spend) => this.chargeOf(spend))];
      if (bill.lacks) charges.push({ gap: bill.lacks });
      this.charges.set(bill, charges);
    }
    return charges;
  }

  private chargeOf(spend: Spend): Charge {
    const { time, model, loggedUsd, unsplit } = spend;
    if (loggedUsd) return { time, model, usd: loggedUsd };
    if (unsplit) return { time, model, gap: 'split' };
    const price = model && (this.own.get(model) ?? this.table?.(model, spend.context, time));
    if (!price) return { time, model, gap: model ? 'price' : 'tokens' };
    const usd = sum(TOKEN_KINDS.map((kind) => spend[kind] * rateOf(price, kind))) / 1e6;
    return { time, model, usd, isEstimate: true };
  }

  /** Spreads a logged total over hours and models: by their estimates, or else by their output. */
  private sharesOfTotal({ spends, loggedUsd }: Bill): Charge[] {
    if (!loggedUsd) return [];
    const covered = spends.filter(({ logged }) => logged === 'total');
    if (!covered.length) return [{ usd: loggedUsd }];
    const estimates = covered.map((spend) => this.chargeOf(spend).usd ?? 0);
    const weights = estimates.every(Boolean) ? estimates : covered.map(({ output }) => output + 1);
    const whole = sum(weights);
    return covered.map(({ time, model }, index) => ({
      time,
      model,
      usd: loggedUsd * ((weights[index] as number) / whole),
    }));
  }
}
