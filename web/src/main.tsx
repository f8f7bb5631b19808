import '@fontsource-variable/inter';
import '@fontsource-variable/jetbrains-mono';
import { render } from 'preact';
import './styles/page.css';
import './styles/panel.css';
import './styles/controls.css';
import './styles/figures.css';
import { App } from './app';

render(<App />, document.getElementById('app')!);
