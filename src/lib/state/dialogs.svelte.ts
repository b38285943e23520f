export interface Confirming {
  title: string;
  message: string;
  /** The confirming button's label. */
  action: string;
  danger?: boolean;
}

export interface Asking {
  title: string;
  label: string;
  value?: string;
  placeholder?: string;
  action?: string;
}

interface OpenDialog {
  id: string;
  props: object;
  /** A dialog calls this as `onclose`, with its result if it has one. */
  close: (result?: unknown) => void;
}

export class Dialogs {
  stack: OpenDialog[] = $state.raw([]);

  /** Opens a feature's dialog above any others, and resolves with its result when it closes. */
  open<Result = void>(id: string, props: object = {}): Promise<Result | undefined> {
    this.close(id);
    return new Promise((resolve) => {
      const close = (result?: unknown): void => {
        this.stack = this.stack.filter((dialog) => dialog.close !== close);
        resolve(result as Result | undefined);
      };
      this.stack = [...this.stack, { id, props, close }];
    });
  }

  /** Closes one dialog, or all. */
  close(id?: string): void {
    for (const dialog of this.stack) if (!id || dialog.id === id) dialog.close();
  }

  async confirm(question: Confirming): Promise<boolean> {
    return (await this.open<boolean>('confirm', question)) === true;
  }

  /** One line of text, or nothing if the user backs out. */
  ask(question: Asking): Promise<string | undefined> {
    return this.open<string>('ask', question);
  }
}
