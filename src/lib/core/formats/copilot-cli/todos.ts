/** Newer versions keep their todos in a SQLite table, which the model changes through its `sql` tool. */

import type { Todo, TodoChange } from '../../model/events';

const STRING = /'((?:[^']|'')*)'|--.*/g;
const INSERT = /^insert (?:or \w+ )?into todos ?\(([^)]*)\) ?values(.*)$/;
const UPDATE = /^update todos set (.*?)(?: where (.*))?$/;
const DELETE = /^delete from todos(?: where (.*))?$/;
const CONDITION = /^(id|status) ?(=|in|!=|<>|not in) ?\(?((?: ?#\d+ ?,?)+)\)?$/;
const STATUS = new Map<unknown, Todo['status']>([
  ['in_progress', 'active'],
  ['done', 'done'],
  ['completed', 'done'],
]);

export const changesTodos = (query: string): boolean =>
  /\b(?:into|update|delete\s+from)\s+todos\b/i.test(query);

/** Follows the plain statements that the tool's instructions ask for. */
export class TodoTable {
  /** Each todo's status in the table's own words, by id. */
  private readonly statuses = new Map<string, string>();
  /** The strings of the query at hand. Its statements have `#0`, `#1` and so on in their place. */
  private strings: string[] = [];

  /** Takes a query that succeeded. */
  apply(query: string): TodoChange {
    this.strings = [];
    const bare = query.replace(STRING, (_, text?: string) =>
      text === undefined ? '' : `#${this.strings.push(text.replaceAll("''", "'")) - 1}`,
    );
    const items: Todo[] = [];
    for (const statement of bare.toLowerCase().replace(/\s+/g, ' ').split(';')) {
      const changed = changesTodos(statement) ? this.run(statement.trim()) : [];
      if (changed) for (const item of changed) items.push(item);
      else {
        // After a change that cannot be followed, no todo is known to be open.
        this.statuses.clear();
        return { replace: true, items: [] };
      }
    }
    return { replace: false, items };
  }

  private run(statement: string): Todo[] | undefined {
    const [, columns, rows] = INSERT.exec(statement) ?? [];
    if (columns && rows) return this.insert(columns, rows);
    const deletion = DELETE.exec(statement);
    if (deletion)
      return this.matching(deletion[1])?.map((id) => {
        this.statuses.delete(id);
        return { id, status: 'removed' };
      });
    const [, assignments, condition] = UPDATE.exec(statement) ?? [];
    if (!assignments) return undefined;
    if (!/\bstatus ?=/.test(assignments)) return [];
    const status = this.stringAt(/\bstatus ?= ?(#\d+)/.exec(assignments)?.[1]);
    return status ? this.matching(condition)?.map((id) => this.set(id, status)) : undefined;
  }

  private insert(columns: string, rows: string): Todo[] {
    const names = columns.split(',').map((name) => name.trim());
    return rows.split(/\) ?, ?\(/).flatMap((row) => {
      const values = row.split(',');
      const [id, text, status = 'pending'] = ['id', 'title', 'status'].map((name) =>
        this.stringAt(values[names.indexOf(name)]),
      );
      return id ? { ...this.set(id, status), text: text ?? id } : [];
    });
  }

  private set(id: string, status: string): Todo {
    this.statuses.set(id, status);
    return { id, status: STATUS.get(status) ?? 'pending' };
  }

  private matching(condition: string | undefined): string[] | undefined {
    if (!condition) return [...this.statuses.keys()];
    const [, column, operator = '', list] = CONDITION.exec(condition) ?? [];
    if (!list) return undefined;
    const values = new Set(list.split(',').map((value) => this.stringAt(value)));
    const isWanted = operator === '=' || operator === 'in';
    return [...this.statuses].flatMap(([id, status]) =>
      values.has(column === 'id' ? id : status) === isWanted ? id : [],
    );
  }

  private stringAt(value = ''): string | undefined {
    return this.strings[Number(/#(\d+)/.exec(value)?.[1])];
  }
}
