/** People type an address as they would in a browser, without its scheme. */
export const webAddress = (typed: string): string => (typed.includes("://") ? typed.trim() : `https://${typed.trim()}`);
