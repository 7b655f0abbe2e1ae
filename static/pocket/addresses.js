// Everything stored on the phone is named for HOME, since one host may have several copies.
export const HOME = new URL("../../..", import.meta.url).href;
export const PAGES = `${HOME}play`;
export const BUILD = new URL("../..", import.meta.url).href.slice(HOME.length, -1);
export const getCacheName = (build) => `${HOME} ${build}`;
