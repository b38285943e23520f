import type { Page } from '@playwright/test';
import { expect } from './support';

export const toolNames = (page: Page) =>
  page.evaluate(async () => (await document.modelContext!.getTools()).map(({ name }) => name));

export async function turnToolsOn(page: Page) {
  await page.evaluate(() => (location.hash = '#/settings'));
  await page.getByTestId('agent-tools').check();
  await expect.poll(() => toolNames(page)).toHaveLength(14);
}

/** Calls tools through the browser's own WebMCP. */
export function agentOn(page: Page) {
  const call = async (name: string, input: object, fails: boolean): Promise<string> => {
    const answer = await page.evaluate(
      async ({ name, input }) => {
        const context = document.modelContext!;
        const tool = (await context.getTools()).find((one) => one.name === name);
        return context.executeTool(tool, input);
      },
      { name, input },
    );
    const { content, isError = false } = JSON.parse(answer);
    expect(isError, content[0].text).toBe(fails);
    return content[0].text;
  };
  return {
    text: (name: string, input = {}) => call(name, input, false),
    data: async (name: string, input = {}) => JSON.parse(await call(name, input, false)),
    error: (name: string, input = {}) => call(name, input, true),
  };
}
