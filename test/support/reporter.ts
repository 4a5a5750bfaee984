export const silentReporter = { note() {}, warn() {}, start: () => ({ advance() {}, end() {} }) };
