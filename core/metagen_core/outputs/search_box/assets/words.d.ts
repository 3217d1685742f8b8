// ../scripts.py makes this module for each site.

/** The words of the search box, by language and then by name. */
export const WORDS: Record<string, Record<string, string>>;
/** Those languages of the site for which there are words. */
export const SITE_LANGUAGES: string[];
