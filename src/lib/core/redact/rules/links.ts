import { anyOf, endOf, GUTTER } from '../rule';

const S = String.raw`[ \t]{0,40}`;
const NEXT_LINE = String.raw`${S}\r?\n${GUTTER}${S}`;
const Q = `["']`;
const TYPE = anyOf(
  String.raw`&?(?:'static\s)?[sS]tr(?:ing)?\?? bytes SecretStr Optional\[str\] Final(?:\[str\])? text`,
);

/** The ways in which languages and file formats lead from a name to its value, in order of trial. */
const LINKS = {
  /** A record of two fields: Kubernetes, .NET settings, property lists, Terraform variables. */
  field: [
    String.raw`${Q}?,?(?:${NEXT_LINE}|${S})${Q}?(?:Parameter)?(?:[vV]alue|content(?==))${Q}?${S}[:=]${S}`,
    String.raw`"(?:, ?"(?:type|ref|uid|selector|target)": ?"[^"\n]{0,60}"){1,3}, ?"(?:value|text)": ?`,
    // A dump that gives each value's type and length.
    String.raw`"\]=>(?:${NEXT_LINE}|${S})string\(\d{1,4}\) `,
    // A browser tool's snapshot of a page.
    String.raw`"(?: \[[\w=]{1,20}\]){1,4}: `,
    String.raw`"(?: \w{1,30}="\w{0,30}"){0,3}>(?:${NEXT_LINE})?${S}<value>`,
    String.raw`</(?:key|name)>(?:${NEXT_LINE})?${S}<(?:string|value)>`,
    String.raw`"${S}\{[^{}]{0,200}?default${S}=${S}`,
    // With git, `-b` gives a branch, whatever the folder before it is called.
    String.raw`${Q}? (?:--value|--body|--secret-string|-b(?<!\bgit (?:worktree add|clone|submodule add) [^\n;&|]{0,200}))[ =]`,
  ].join('|'),
  block: String.raw`:${S}[|>]-?${NEXT_LINE}`,
  /** The first item of a list, in YAML or in brackets. */
  item: String.raw`${Q}?:${NEXT_LINE}- +|${Q}?${S}[:=]${S}\[(?:${NEXT_LINE})?${S}(?=${Q})`,
  /** A default for a missing variable. */
  fallback: String.raw`:-|${Q}?[\])]?${S}(?:\|\||\?\?|\?:|\bor\b)${S}(?=${Q})`,
  typed: String.raw`(?::${S}| (?:As )?)${TYPE}${S}=${S}|\[\d{0,4}\]${S}=${S}`,
  compare: String.raw`${Q}?\]?${S}(?:[!=]==?|\.equals\()${S}(?=${Q})`,
  /** ODBC and JDBC put braces around a password with symbols in it. */
  braced: String.raw`(?<=;\w{3,8})=\{(?=[^{}\n]{0,60}[^\w.{}\n][^{}\n]{0,60}\})`,
  /** As in shells, links and connection strings. */
  equals: '=(?![=> \t])',
  assign: String.raw`(?:["'\x60]\]?|\*\*)?${S}(?::=|=>|\?=|<-|=|:(?!:)|：)(?:\*\*(?= ))?${S}(?:${NEXT_LINE}(?=${Q}))?`,
  tag: String.raw`"?(?: [\w:-]{1,30}="[^"\n]{0,60}"){0,4}>(?:<!\[CDATA\[)?(?=[^<\n]{1,4000}(?:</|\]\]>))`,
  argument: String.raw`${Q},${S}(?:default=)?(?=${Q})|\(${S}(?=${Q})`,
  /** A constant names the last argument of a call: `setOption(PROXY_PASSWORD, "…")`. */
  constant: String.raw`(?<=[A-Z]), ?(?=${Q}[^\s"']{1,200}${Q}\))`,
  cell: String.raw`(?:\*\*|\x60)?${S}[|│]${S}`,
  blank: String.raw`[ \t]{1,40}`,
};

export type Link = keyof typeof LINKS;

const KINDS = Object.keys(LINKS) as Link[];
const ANY_LINK = new RegExp(KINDS.map((kind) => `(${LINKS[kind]})`).join('|'), 'y');
/** What turns a string into the type that holds a secret. */
const WRAPPER =
  /(?:new )?(?:SecretStr|Secret(?:String)?(?:::(?:new|from))?|String::from|Some|\[\]byte|Buffer\.from|bytes\.fromhex|Field\(default=)\(?(?=b?["'])|!!str /y;

/** The link at the end of a name, and where its value starts. */
export function readLink(text: string, index: number): { link: Link; end: number } | undefined {
  ANY_LINK.lastIndex = index;
  const match = ANY_LINK.exec(text);
  const link = match && KINDS[match.indexOf(match[0], 1) - 1];
  if (!link) return undefined;
  const end = ANY_LINK.lastIndex;
  return { link, end: Math.max(end, endOf(WRAPPER, text, end)) };
}
