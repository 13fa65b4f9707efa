// Django's JavaScript catalogue, loaded by every page.
declare function gettext(text: string): string;
declare function ngettext(singular: string, plural: string, count: number): string;
declare function interpolate(text: string, values: object, named: true): string;
