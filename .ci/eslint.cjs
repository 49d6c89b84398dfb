// tsc knows the browser's names, so it is the one to report an unknown name.
module.exports = [require("@eslint/js").configs.recommended, { rules: { "no-undef": "off" } }];
