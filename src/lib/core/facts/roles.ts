/** What a git or gh command is for, as far as its words tell. Its call's facts say whether it worked. */

import type { Command } from '../model/facts';

type Typed = Pick<Command, 'name' | 'text'>;

export const usesGit = ({ name }: Typed): boolean => /^(?:git|gh|glab)\b/.test(name);

/** `git commit`, or the `--continue` that commits the mended files of a rebase, merge or cherry-pick. */
export const makesCommit = ({ name, text }: Typed): boolean =>
  name === 'git commit' ||
  (/^git (?:rebase|merge|cherry-pick|revert)$/.test(name) && / --continue\b/.test(text));

/** What a command has to do with a pull request that is open already. */
export function partInReview({
  name,
  text,
}: Typed): 'takes part' | 'reads review' | 'reads checks' | undefined {
  if (/^gh pr (?:comment|review|edit|ready|checkout)$/.test(name)) return 'takes part';
  if (name === 'gh api' && /\/replies\b| -[fF] body=| (?:-X|--method) POST/.test(text))
    return 'takes part';
  if (/--comments\b|--json \S*(?:comments|reviews)|\/(?:reviews|comments)\b/.test(text))
    return 'reads review';
  return name === 'gh pr checks' ? 'reads checks' : undefined;
}

/** Commands that put work in front of other people, and what to call each. */
const RELEASES: [RegExp, string][] = [
  [/^git tag (?:-[as] )?(v?\d+\.\d[\w.-]*).*/, 'Tagged $1'],
  [/^gh release create (\w[\w./-]*).*/, 'Released $1'],
  [/^((?:npm|pnpm|yarn|cargo|poetry|uv) publish)\b(?!.*--(?:dry-run|help)).*/, 'Ran $1'],
  [/^gh repo edit\b.* --visibility[ =]public\b.*/, 'Made the repository public'],
];

/** What a command releases, such as "Tagged v1.2.0". */
export function releaseBy({ text }: Typed): string | undefined {
  const rule = RELEASES.find(([pattern]) => pattern.test(text));
  return rule && text.replace(...rule);
}
