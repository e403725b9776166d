import { read } from '../../store.js'
import { review } from './actions.js'
import { Products } from './controls.jsx'

export default function Shop() {
  const { orders, reviews } = read()
  return (
    <>
      <h1>Corner Shop</h1>
      <p>Orders are charged to your saved card. You have made {orders.length}.</p>
      <Products />
      <h2>Reviews</h2>
      <p>{reviews.join(' · ')}</p>
      <form action={review}>
        <textarea name="text" aria-label="Your review" required />
        <button>Post review</button>
      </form>
    </>
  )
}
