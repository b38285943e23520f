import { execFileSync } from 'node:child_process';
import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, relative } from 'node:path';
import { structuredPatch } from 'diff';
import { strFromU8, unzipSync } from 'fflate';
import { onTestFinished } from 'vitest';
import { wholeFileAt } from '$lib/core/files/blame';
import { changedFiles, stretchOf } from '$lib/core/files/changed';
import { filesPatch, filesZip } from '$lib/core/files/restore';
import { ROOT_ID } from '$lib/core/model/tree';
import { cutAt } from '$lib/core/tree/cut';
import { ClaudeLog } from '../../support/claude-log';
import { readSession, source } from '../../support/read';

export type Tree = Record<string, string>;

/** Test files share this module, so each folder goes with the test that made it. */
function newFolder() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'coppice-files-')));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export const env = {
  PATH: process.env.PATH,
  HOME: join(tmpdir(), 'coppice-no-home'),
  GIT_CONFIG_NOSYSTEM: '1',
};

export function folderWith(tree: Tree, folder = newFolder()) {
  for (const [name, text] of Object.entries(tree)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  return folder;
}

export function treeIn(folder: string): Tree {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => relative(folder, join(entry.parentPath, entry.name)))
    .filter((name) => !/^\.git(?:\/|$)/.test(name));
  return Object.fromEntries(files.map((name) => [name, readFileSync(join(folder, name), 'utf8')]));
}

/** What real git makes of a tree with a patch. */
export function gitApplied(tree: Tree, patch: string) {
  if (!patch) return tree;
  const cwd = folderWith(tree);
  execFileSync('git', ['apply'], { cwd, env, input: patch, stdio: 'pipe' });
  return treeIn(cwd);
}

/** Works on a tree in memory, and logs it as Claude Code does. */
export class Agent {
  readonly tree: Tree;
  /** Whether edit results carry the whole file. */
  hasOriginals = true;

  constructor(
    start: Tree = {},
    readonly log = new ClaudeLog(),
    readonly folder = '/home/dev/shop',
  ) {
    this.tree = { ...start };
  }

  private details(name: string, after: string) {
    const before = this.tree[name];
    const spaced = (text: string) => text.replace(/^\t+/gm, (tabs) => '  '.repeat(tabs.length));
    const { hunks } = structuredPatch('', '', spaced(before ?? ''), spaced(after), '', '', {
      context: 3,
    });
    this.tree[name] = after;
    return {
      filePath: `${this.folder}/${name}`,
      structuredPatch: hunks,
      originalFile: this.hasOriginals ? before : null,
    };
  }

  turn(text: string) {
    if (this.log.last) this.log.reply('Done.');
    this.log.prompt(text);
    return this;
  }

  write(name: string, content: string) {
    const type = name in this.tree ? 'update' : 'create';
    const details = { ...this.details(name, content), type, content };
    this.log
      .call('Write', { file_path: details.filePath, content })
      .result('Written.', { details });
    return this;
  }

  edit(name: string, oldString: string, newString: string) {
    const details = {
      ...this.details(
        name,
        this.tree[name].replace(oldString, () => newString),
      ),
      oldString,
      newString,
    };
    this.log
      .call('Edit', { file_path: details.filePath, old_string: oldString, new_string: newString })
      .result('Updated.', { details });
    return this;
  }

  read(name: string) {
    const [filePath, content] = [`${this.folder}/${name}`, this.tree[name]];
    const lines = content.split('\n');
    const file = {
      filePath,
      content,
      startLine: 1,
      numLines: lines.length,
      totalLines: lines.length,
    };
    const listing = lines.map((line, at) => `${at + 1}\t${line}`).join('\n');
    this.log
      .call('Read', { file_path: filePath })
      .result(listing, { details: { type: 'text', file } });
    return this;
  }

  run(command: string, effect: (tree: Tree) => unknown = () => {}, output = '') {
    effect(this.tree);
    this.log.run(command, output);
    return this;
  }
}

export async function opened(...logs: { toString(): string }[]) {
  const read = await readSession(logs.map((log, at) => source(String(log), `log-${at}.jsonl`)));
  const { session, load } = read;
  const id = (number: string) =>
    number === 'end' ? ROOT_ID : session.nodes.find((node) => node.number === number)!.id;
  const cut = (where: string) =>
    cutAt(session, id(where.split(' ')[0]), where.endsWith('fork') ? 'fork' : 'continue');
  const stretch = (number: string, from?: string) =>
    stretchOf(session, { node: id(number), from: from && id(from) });
  return {
    ...read,
    id,
    patch: (way: 'undo' | 'redo', where: string) => filesPatch(read, cut(where), way),
    changed: (number: string, from?: string) => changedFiles(session, load, stretch(number, from)),
    whole: (number: string, name: string) =>
      wholeFileAt(stretch(number).to, load, `/home/dev/shop/${name}`),
    async zip(where: string) {
      const { content, leftOut } = await filesZip(read, cut(where));
      const files = Object.entries(unzipSync(content)).map(([name, bytes]) => [
        name,
        strFromU8(bytes),
      ]);
      return {
        files: Object.fromEntries(files),
        leftOut: Object.fromEntries(leftOut.map(({ name, reason }) => [name, reason])),
      };
    },
  };
}
