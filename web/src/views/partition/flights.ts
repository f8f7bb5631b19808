import flightsUrl from '@datasets/flights-200k.arrow?url';
import { tableFromIPC } from 'apache-arrow';
import { fromArrow } from 'tensorcut';
import type { Column } from '../../columns';
import { fetchFile } from '../../files/fetch';
import type { NumericTensor } from '../../tensors';

const table = tableFromIPC(await (await fetchFile(flightsUrl)).arrayBuffer());

const NAMES = { delay: 'delay (min)', distance: 'distance (miles)', time: 'hour of day' };

export const FLIGHTS: Column[] = Object.entries(NAMES).map(([field, name]) => ({
  name,
  credit: 'Flights: U.S. Bureau of Transportation Statistics, from vega-datasets.',
  read: () => fromArrow(table.getChild(field)!) as NumericTensor,
}));
