export const versions = 'three.js r188';
