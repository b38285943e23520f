const isMac = (): boolean => /Mac|iPhone|iPad/.test(navigator.userAgent);

export function isTyping({ target }: Event): boolean {
  const field = 'textarea, select, input:not([type=checkbox], [type=radio], [type=file])';
  return target instanceof HTMLElement && (target.isContentEditable || target.matches(field));
}

function parse(keys: string): { modifiers: string[]; key: string } {
  const modifiers = keys.split(/\+(?=.)/);
  return { key: modifiers.pop() ?? '', modifiers };
}

export function matchesKeys(event: KeyboardEvent, keys: string): boolean {
  const { modifiers, key } = parse(keys);
  // On a layout without Latin letters, a letter's shortcut is where that letter would be.
  const pressed = /^[^\0-\x7f]$/u.test(event.key) ? event.code.replace('Key', '') : event.key;
  // Which symbols need Shift or AltGr differs from keyboard to keyboard.
  const symbol = /^[^A-Za-z]$/.test(key);
  const altGraph = symbol && event.getModifierState('AltGraph');
  return (
    pressed?.toLowerCase() === key.toLowerCase() &&
    (altGraph || event.ctrlKey || event.metaKey) === (altGraph || modifiers.includes('Mod')) &&
    (altGraph || event.altKey === modifiers.includes('Alt')) &&
    (symbol || event.shiftKey === modifiers.includes('Shift'))
  );
}

const NAMES = new Map([
  ['Escape', 'Esc'],
  ['ArrowUp', '↑'],
  ['ArrowDown', '↓'],
  ['ArrowLeft', '←'],
  ['ArrowRight', '→'],
]);

/** The labels of the keys to draw for a shortcut such as `Mod+Shift+Z`. */
export function keyCaps(keys: string): string[] {
  const { modifiers, key } = parse(keys);
  const mod = isMac() ? '⌘' : 'Ctrl';
  return [...modifiers, key].map((name) => (name === 'Mod' ? mod : (NAMES.get(name) ?? name)));
}
