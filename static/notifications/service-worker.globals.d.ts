declare const OFFLINE: { version: string; page: string; files: string[] };
