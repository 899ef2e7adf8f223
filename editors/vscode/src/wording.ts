/** Keeps a user's text from becoming a link in a notification, or an icon in a list. */
export function plain(text: string): string {
  return text.replace(/([\]$])\(/g, "$1\u200b(");
}

export function count(number: number, noun: string): string {
  return `${number} ${noun}${number === 1 ? "" : "s"}`;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
