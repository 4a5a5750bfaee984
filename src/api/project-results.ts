export interface EditResult {
  file: string;
}

export interface OutdatedResult {
  file: string;
}
