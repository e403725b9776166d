'use client'
import { useEffect, useState } from 'react'
import { buy, changeSetting, findProducts, sortBy, stockOf } from './actions.js'

export function Products() {
  const [query, setQuery] = useState({ words: '', page: 0 })
  const [products, setProducts] = useState([])
  const [stock, setStock] = useState('')
  useEffect(() => void findProducts(query.words, query.page).then(setProducts), [query])
  const turn = (pages) => setQuery({ ...query, page: Math.max(0, query.page + pages) })
  return (
    <>
      <input
        type="search"
        aria-label="Search products"
        onChange={({ target }) => setQuery({ words: target.value, page: 0 })}
      />
      <select aria-label="Sort by" onChange={({ target }) => sortBy(target.value).then(() => turn(0))}>
        <option>Name</option>
        <option>Price</option>
      </select>
      <ul>
        {products.map(([name, price]) => (
          <li key={name}>
            {name}, ${price}.00 <button onClick={() => stockOf(name).then(setStock)}>Availability</button>
            <button onClick={() => buy(name)}>Get it now</button>
          </li>
        ))}
      </ul>
      <button onClick={() => turn(-1)}>Previous</button>
      <button onClick={() => turn(1)}>Next</button>
      <p role="status">{stock}</p>
    </>
  )
}

export function Settings({ newsletter, delivery }) {
  return (
    <>
      <label>
        <input
          type="checkbox"
          defaultChecked={newsletter}
          onChange={({ target }) => changeSetting('newsletter', target.checked)}
        />
        Newsletter
      </label>
      <select
        aria-label="Delivery"
        defaultValue={delivery}
        onChange={({ target }) => changeSetting('delivery', target.value)}
      >
        <option>Standard</option>
        <option>Express</option>
      </select>
    </>
  )
}
