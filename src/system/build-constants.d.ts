/** The package's version, written in by the build. */
declare const DONEWHEN_VERSION: string;
