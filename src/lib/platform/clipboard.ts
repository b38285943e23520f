export async function copyText(text: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
  } catch (cause) {
    throw new Error(
      isSecureContext
        ? 'The browser refused access to the clipboard. Allow it in the site’s settings, or select the text and copy it.'
        : 'The clipboard works only over HTTPS or on localhost. Select the text and copy it.',
      { cause },
    );
  }
}
