/** A check whose output went to a file, and the later call that prints that file. */

import type { ScriptCommand } from '../model/facts';
import type { LinkedEvent } from '../model/session';
import { resolvePath } from './paths';
import { callsUpTo } from './recent';
import { folderOf, scriptOf, siteOf } from './site';

/** The check is looked for among this many calls. */
const REACH = 40;

export interface SavedCheck {
  /** The call that ran it, and the calls since that printed the same file. */
  call: LinkedEvent;
  readers: LinkedEvent[];
  /** The check, with the view that the printing command gives of its output. */
  command: ScriptCommand;
  folder: string;
}

const pathIn = (call: LinkedEvent, command: ScriptCommand, file: string): string =>
  resolvePath(file, folderOf(command, call.entry, siteOf(call)));

/** The command that prints a saved output, if nothing else in the call can print a check's words. */
function printerIn(script: ScriptCommand[]): ScriptCommand | undefined {
  const printer = script.find(({ prints }) => prints);
  const isSilent = ({ name, says }: ScriptCommand): boolean =>
    says !== undefined || /^(?:sleep|wait|wc|pgrep)\b/.test(name);
  return printer && script.every((one) => one === printer || isSilent(one)) ? printer : undefined;
}

export function savedCheckShownBy(call: LinkedEvent): SavedCheck | undefined {
  const printer = printerIn(scriptOf(call.entry));
  if (!printer?.prints) return undefined;
  const { file, view, limit } = printer.prints;
  const path = pathIn(call, printer, file);
  const readers: LinkedEvent[] = [];
  let count = 0;
  for (const earlier of callsUpTo(call)) {
    if (++count > REACH) break;
    if (earlier === call || earlier.entry.meaning !== 'run') continue;
    const script = scriptOf(earlier.entry);
    const isFile = (one: ScriptCommand, name?: string): boolean =>
      !!name && pathIn(earlier, one, name) === path;
    const [writer, other] = script.filter(
      (one) => isFile(one, one.savesTo) || one.writes?.some((write) => isFile(one, write.path)),
    );
    if (!writer) {
      if (script.some((one) => isFile(one, one.prints?.file))) readers.push(earlier);
      continue;
    }
    if (other || !isFile(writer, writer.savesTo) || writer.conditional) return undefined;
    const command = { ...writer, view, limit, ownsExit: undefined };
    const folder = folderOf(writer, earlier.entry, siteOf(earlier));
    return { call: earlier, readers, command, folder };
  }
  return undefined;
}
