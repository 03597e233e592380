// Files that the bundler takes in.
declare module '*.wgsl' {
  const text: string;
  export default text;
}
declare module '*.css';
