import L from 'leaflet'
import iconUrl from 'leaflet/dist/images/marker-icon.png'
import 'leaflet/dist/leaflet.css'
import { add, report, show } from '../support/scenes.js'

/** A flat map with no tiles. At the first zoom, one unit is one pixel. */
function plan() {
  const map = L.map(add('<div style="height: 420px; width: 700px"></div>'), { crs: L.CRS.Simple, inertia: false })
  map.setView([0, 0], 0).setMaxZoom(4)
  const icon = L.icon({ iconUrl, iconSize: [25, 41], iconAnchor: [12, 41] })
  const marker = (alt, place, options) => L.marker(place, { icon, alt, title: alt, ...options })
  const van = marker('Van', [-60, -150], { draggable: true }).addTo(map)
  const depot = marker('Depot', [40, 160]).bindPopup('Open until 18:00').addTo(map)
  const zone = L.circleMarker([0, 0], { radius: 30, color: 'red' }).bindPopup('Zone 7').addTo(map)
  const shops = L.layerGroup([marker('Shop', [-100, 100])])
  L.control.layers({}, { Shops: shops }, { collapsed: false }).addTo(map)
  const rounded = ({ lng, lat }) => [lng, lat].map((value) => Math.round(value / 10) * 10 + 0)
  report({
    centre: () => rounded(map.getCenter()),
    zoom: () => map.getZoom(),
    van: () => rounded(van.getLatLng()),
    depot: () => rounded(depot.getLatLng()),
    popup: () =>
      [depot, zone]
        .find((layer) => layer.isPopupOpen())
        ?.getPopup()
        .getContent(),
    hasShops: () => map.hasLayer(shops),
  })
}

void show({ plan })
