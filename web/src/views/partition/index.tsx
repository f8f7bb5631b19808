import { FlightsPanel } from './flights-panel';
import './partition.css';
import { RowsPanel } from './rows-panel';

export default function PartitionView() {
  return (
    <div class="panel-pair" style={{ '--stage-height': '432px' }}>
      <RowsPanel />
      <FlightsPanel />
    </div>
  );
}
