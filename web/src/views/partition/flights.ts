import flightsUrl from '@datasets/flights-200k.arrow?url';
import { tableFromIPC } from 'apache-arrow';
import { fromArrow } from 'tensorcut';
import { numberColumn, type Table } from '../../columns';
import { fetchFile } from '../../files/fetch';
import { keeping } from '../../state/loaded';
import type { NumericTensor } from '../../tensors';

const NAMES = { delay: 'delay (min)', distance: 'distance (miles)', time: 'hour of day' };

export const loadFlights = keeping(async (): Promise<Table> => {
  const table = tableFromIPC(await (await fetchFile(flightsUrl)).arrayBuffer());
  const columns = Object.entries(NAMES).map(([field, name]) => ({
    ...numberColumn(name, fromArrow(table.getChild(field)!) as NumericTensor),
    credit: 'Flights: U.S. Bureau of Transportation Statistics, from vega-datasets.',
  }));
  return { columns };
});
