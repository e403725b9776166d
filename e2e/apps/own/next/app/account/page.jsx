import { read } from '../../../store.js'
import { addAddress, removeAddress } from '../actions.js'
import { Settings } from '../controls.jsx'

export default function Account() {
  const { addresses, settings } = read()
  return (
    <>
      <h1>Account</h1>
      <Settings {...settings} />
      <h2>Addresses</h2>
      {Object.entries(addresses).map(([name, street]) => (
        <form key={name} action={removeAddress.bind(null, name)}>
          {name}: {street} <button>Remove</button>
        </form>
      ))}
      <form action={addAddress}>
        <input name="name" aria-label="Name" required />
        <input name="street" aria-label="Street" />
        <button>Add address</button>
      </form>
    </>
  )
}
