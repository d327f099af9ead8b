// Each game's usual time limit and options, and whether it has no solution. This file is made
// from the server's games by `UPDATE_SCHEMA=1 cargo test --lib schema`.

// biome-ignore format: it is generated
export const FACTS = {
  "codes": {"endless":false,"options":{"rules":{"leading_zero":true,"length":4,"repeats":false,"symbols":10}},"seconds":600},
  "24": {"endless":false,"options":{"grade":"medium","hands":5,"highest":13},"seconds":600},
  "sudoku": {"endless":false,"options":{"grade":"medium"},"seconds":1800},
  "slide": {"endless":false,"options":{"size":4},"seconds":600},
  "2048": {"endless":true,"options":{},"seconds":180},
  "clues": {"endless":false,"options":{"grade":"medium","puzzles":3,"rules":{"leading_zero":true,"length":4,"repeats":false,"symbols":10}},"seconds":600},
};
