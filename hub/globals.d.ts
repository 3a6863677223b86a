// Defined by Django's JavaScript catalogue, which every page loads before its modules.
declare function gettext(message: string): string;
declare function ngettext(singular: string, plural: string, count: number): string;
declare function interpolate(
  format: string,
  values: Record<string, string | number>,
  named: true,
): string;
