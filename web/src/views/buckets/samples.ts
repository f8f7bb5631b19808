import precipitationUrl from '@datasets/annual-precip.json?url';
import worldUrl from '@datasets/world-110m.json?url';
import { geoEquirectangular, geoPath } from 'd3';
import { mesh } from 'topojson-client';
import type { GeometryObject, Topology } from 'topojson-specification';
import { numberColumn, type Table } from '../../columns';
import { fetchJson } from '../../files/fetch';
import { keeping } from '../../state/loaded';
import type { NumericTensor } from '../../tensors';

/** One cell a degree; `translate` is the longitude and latitude of the top left corner. */
interface Raster {
  width: number;
  height: number;
  translate: [number, number];
  values: number[];
}

/** For the sample that is a map: an SVG path, in its cells. */
export const coastlines = new WeakMap<NumericTensor, string>();

async function loadPrecipitation(): Promise<NumericTensor> {
  const [raster, world] = await Promise.all([
    fetchJson<Raster>(precipitationUrl),
    fetchJson<Topology<{ land: GeometryObject }>>(worldUrl),
  ]);
  const precipitation: NumericTensor = {
    dtype: 'float32',
    shape: [raster.height, raster.width],
    data: Float32Array.from(raster.values),
  };
  const [west, north] = raster.translate;
  const projection = geoEquirectangular()
    .scale(180 / Math.PI)
    .translate([-west, north]);
  coastlines.set(precipitation, geoPath(projection)(mesh(world, world.objects.land)) ?? '');
  return precipitation;
}

function waves(): NumericTensor {
  const [height, width] = [800, 1250];
  const data = new Float32Array(height * width);
  for (let row = 0; row < height; row++) {
    for (let column = 0; column < width; column++) {
      const [x, y] = [column / 130, row / 130];
      const swell = Math.sin(x + 1.4 * Math.sin(0.9 * y)) + Math.cos(1.2 * y + Math.sin(0.7 * x));
      data[row * width + column] = 50 + 20 * swell + 8 * Math.sin(2.9 * x - 2.3 * y + swell);
    }
  }
  return { dtype: 'float32', shape: [height, width], data };
}

export const loadSamples = keeping(async (): Promise<Table> => ({
  columns: [
    {
      ...numberColumn('Precipitation in 2016 (mm)', await loadPrecipitation()),
      credit:
        'Precipitation: NOAA Climate Forecast System v2. Coastline: Natural Earth. Both public domain, from vega-datasets.',
    },
    {
      name: 'A million values',
      kind: 'number',
      credit: 'A sum of sine waves, made in this tab.',
      read: waves,
    },
  ],
}));
