/**
 * Safari, and every browser on an iPhone or iPad, deletes a site's storage after seven days of use
 * without a visit. An installed app is spared.
 */
export const isUnderSevenDayRule = (): boolean =>
  /AppleWebKit/.test(navigator.userAgent) &&
  !/Chrom(?:e|ium)\/|Android/.test(navigator.userAgent) &&
  !matchMedia('(display-mode: standalone)').matches;
