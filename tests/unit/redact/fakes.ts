/** Makes up secrets from a seed, so that no token stands in the repository. */
export function fakes(seed: number) {
  let state = Math.imul(seed, 0x9e3779b1) || 1;
  const below = (limit: number) => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return (state >>> 0) % limit;
  };
  const pick = <T>(items: ArrayLike<T>) => items[below(items.length)]!;
  const from = (alphabet: string) => (length: number) =>
    Array.from({ length }, () => pick(alphabet)).join('');
  const lower = 'abcdefghijklmnopqrstuvwxyz';
  const digits = from('0123456789');
  const hex = from('0123456789abcdef');
  const letters = lower + lower.toUpperCase() + '0123456789';
  const alphanumeric = from(letters);
  const word = () =>
    pick('walrus juniper granite lantern biscuit comet saffron badger orchid thunder'.split(' '));
  const capitalised = () => word().replace(/./, (first) => first.toUpperCase());
  return {
    digits,
    hex,
    alphanumeric,
    word,
    capitals: from(lower.toUpperCase() + '234567'),
    urlSafe: from(letters + '-_'),
    base64: (bytes: number) =>
      btoa(String.fromCharCode(...Array.from({ length: bytes }, () => below(256)))),
    uuid: () => [8, 4, 4, 4, 12].map(hex).join('-'),
    password: () =>
      pick([
        () => word() + digits(2),
        () => `${capitalised()}${digits(4)}!`,
        () => `${capitalised()}@${digits(3)}`,
        () => `${word()}_${word()}${digits(2)}`,
        () => `${alphanumeric(4)}#${alphanumeric(3)}${digits(1)}$${alphanumeric(4)}`,
        () => `${capitalised()}-${capitalised()}-${digits(2)}`,
        () => alphanumeric(13) + digits(1),
      ])(),
  };
}

export type Fakes = ReturnType<typeof fakes>;

/** Whether twelve characters of the secret in a row, or all of a shorter one, are in the text. */
export function leaks(text: string, secret: string) {
  const length = Math.min(12, secret.length);
  return [...secret].some(
    (_, index) =>
      index + length <= secret.length && text.includes(secret.slice(index, index + length)),
  );
}
