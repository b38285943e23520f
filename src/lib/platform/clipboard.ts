/**
 * Safari allows a copy only right after a click. So call this at once, and where the text takes time
 * to make, pass its promise.
 */
export async function copyText(text: string | Promise<string>): Promise<void> {
  const blob = Promise.resolve(text).then((made) => new Blob([made], { type: 'text/plain' }));
  try {
    await navigator.clipboard.write([new ClipboardItem({ 'text/plain': blob })]);
  } catch (cause) {
    // If the text could not be made, that is the error to show.
    await blob;
    throw new Error(
      isSecureContext
        ? 'The browser refused access to the clipboard. Allow it in the site’s settings, or select the text and copy it.'
        : 'The clipboard works only over HTTPS or on localhost. Select the text and copy it.',
      { cause },
    );
  }
}
