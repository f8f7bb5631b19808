declare module '*?javascript' {
  const text: string;
  export default text;
}
