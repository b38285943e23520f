/** What the page says about an agent. It is plain data, so showing it loads no reader. */
export interface Agent {
  /** As people know it. Its formats give the same as their `agent`. */
  name: string;
  /** Where its logs are, from the home folder. */
  folder: string;
  /** On systems where that differs from Linux. */
  folderOn?: { mac?: string; windows?: string };
  /** The folder to choose by hand, where `folder` holds much else. */
  pick?: string;
  /**
   * What to take from another machine: patterns for `find -path` inside `folder`, none of which may
   * match a sign-in file. Where the logs themselves hold secrets, a command that prints a session.
   */
  logs: string[] | { export: string; note: string };
  /** The environment variable that moves the folder. */
  movedBy?: string;
  note?: string;
  /** Its own commands, in which `{id}` stands for the session's id. */
  resume?: string;
  fork?: string;
  /** Which sessions those commands cannot open. */
  resumeNote?: string;
}
