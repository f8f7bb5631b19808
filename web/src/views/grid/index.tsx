import './grid.css';
import { SeamsPanel } from './seams-panel';
import { VariablePanel } from './variable-panel';

export default function GridView() {
  return (
    <>
      <VariablePanel />
      <SeamsPanel />
    </>
  );
}
