import { expect, it } from 'vitest';
import { ran } from './support';

const BANNER = `Welcome to the build host\n${'Updates are available for this system\n'.repeat(6)}`;

it.each([
  [
    'go test ./cart',
    '--- FAIL: TestTax (0.00s)\n    tax_test.go:12: got 3, want 4\nFAIL',
    '--- FAIL: TestTax — tax_test.go:12: got 3, want 4',
  ],
  [
    'go test -v ./cart',
    '=== RUN   TestTax\n  tax_test.go:12: got 3\n--- FAIL: TestTax (0.00s)\n=== RUN   TestTip\n  tip_test.go:3: starting',
    '--- FAIL: TestTax — tax_test.go:12: got 3',
  ],
  [
    'go test -v ./cart',
    '  tip_test.go:3: starting\n--- PASS: TestTip (0.00s)\n--- FAIL: TestTax (0.00s)',
    '--- FAIL: TestTax (0.00s)',
  ],
  [
    'bun test',
    'error: expect(received).toBe(expected)\nExpected: 4\n(fail) tax > rounds [0.2ms]',
    '(fail) tax > rounds — error: expect(received).toBe(expected)',
  ],
  [
    'bun test',
    '(fail) tax > rounds [5001ms]\n  ^ this test timed out after 5000ms.',
    '(fail) tax > rounds — this test timed out after 5000ms.',
  ],
  ['bun test', '# Unhandled error between tests\n-----\nerror: No database', 'error: No database'],
  [
    'npx vitest run',
    ' FAIL  tax.test.ts > rounds\nAssertionError: expected 3 to be 4',
    'FAIL tax.test.ts > rounds — AssertionError: expected 3 to be 4',
  ],
  ['next build', 'Failed to compile.\n./a.ts:2:7\nType error: No tax', 'Type error: No tax'],
  ['pytest', 'E       Failed: DID NOT RAISE\nFAILED tax.py::rounds', 'E Failed: DID NOT RAISE'],
  ['./deploy', `${BANNER}Upload failed for cart.js\nBye`, 'Upload failed for cart.js'],
  ['./deploy', `${BANNER}No release is open`, 'Welcome to the build host … No release is open'],
])('quotes why %s failed', async (command, output, message) => {
  expect((await ran(command, `Exit code 1\n${output}`)).failure).toEqual({ message });
});

it('takes a silent chain that a search ended for no failure', async () => {
  const { failure } = await ran('./report | grep cart && ./publish', 'Exit code 1');
  expect(failure).toBeUndefined();
});
