import { Feature, Map, Overlay, View } from 'ol'
import { Point } from 'ol/geom.js'
import { Vector as VectorLayer } from 'ol/layer.js'
import 'ol/ol.css'
import { Vector as VectorSource } from 'ol/source.js'
import { add, report, show } from '../support/scenes.js'

/** A map on a canvas, with no tiles. The depot is at its centre, and at first one unit is one pixel. */
function plan() {
  const target = add('<div tabindex="0" aria-label="Site plan" style="height: 420px; width: 700px"></div>')
  const source = new VectorSource({ features: [new Feature(new Point([0, 0]))] })
  const layer = new VectorLayer({ source, style: { 'circle-radius': 20, 'circle-fill-color': 'red' } })
  const popup = new Overlay({ element: add('<p>Open until 18:00</p>') })
  const view = new View({ center: [0, 0], resolutions: [2, 1, 0.5], zoom: 1 })
  const map = new Map({ target, view, layers: [layer], overlays: [popup] })
  map.on('singleclick', ({ pixel, coordinate }) =>
    popup.setPosition(map.hasFeatureAtPixel(pixel) ? coordinate : undefined),
  )
  report({
    centre: () => view.getCenter().map((value) => Math.round(value / 10) * 10 + 0),
    zoom: () => view.getZoom(),
    hasPopup: () => Boolean(popup.getPosition()),
  })
  return new Promise((resolve) => map.once('rendercomplete', resolve))
}

void show({ plan })
