import { endOf, lineBefore, matchAt, type Rule } from '../rule';

const NUMBER =
  /(?<![\w.]|\d-|\d{4} |[A-Za-z][/-])(?:\d{13,19}|\d{4}([ -])(?:\d{4}\1\d{4}\1\d{4}(?:\1\d{3}(?![\d/]))?|\d{6}\1\d{4,5}))(?![\w]|[.-]\w)/y;
const DIGITS = /\d*(?:[ -]\d{4}(?!\d))*/y;
/** Visa, Mastercard, Amex, Discover, JCB, Diners and UnionPay, each with its length. */
const ISSUED =
  /^(?:4\d{15}|(?:5[1-5]|2[2-7])\d{14}|3[47]\d{13}|(?:6011|65\d\d|64[4-9]\d|35[2-8]\d|62\d\d)\d{12}(?:\d{3})?|3(?:0[0-5]|[68]\d)\d{11})$/;
const NAMES_A_NUMBER =
  /(?:id|ts|time|stamp|inode|seed|size|bytes|count|offset|nonce|hash|_ns|_us|max|min|integer)["']?\s{0,3}[:=]?\s{0,3}["']?$/i;

function passesLuhn(digits: string): boolean {
  let sum = 0;
  for (let index = 0; index < digits.length; index++) {
    const digit = Number(digits[digits.length - 1 - index]) * (index % 2 ? 2 : 1);
    sum += digit > 9 ? digit - 9 : digit;
  }
  return sum % 10 === 0;
}

/** One number in ten passes the checksum, so the issuer, the length and the context count too. */
export const cards: Rule = {
  triggers: [
    '0000000000000',
    '0000 0000 0000 0',
    '0000-0000-0000-0',
    '0000 000000 0',
    '0000-000000-0',
  ],
  find(text, { start }, found) {
    const written = matchAt(NUMBER, text, start)?.[0] ?? '';
    // A last group of three digits may be the security code, so the number is also tried without it.
    for (const number of written.length === 23 ? [written, written.slice(0, 19)] : [written]) {
      const value = number.replace(/\D/g, '');
      if (!ISSUED.test(value) || !passesLuhn(value)) continue;
      if (value === number && NAMES_A_NUMBER.test(lineBefore(text, start, 24))) break;
      found.push({ start, end: start + number.length, kind: 'card', value, parts: [number] });
    }
    return endOf(DIGITS, text, start);
  },
};
