
# ---- A counting sort: order[] lists the rows by ascending bucket[], which lies in 1..buckets
array ends[buckets + 1]
array order[rows]
unused = sum [b = 1:buckets + 1] (ends[b] = 0)
unused = sum [i = 1:rows] (b = bucket[i] + 1, ends[b] = ends[b] + 1)
unused = sum [b = 2:buckets + 1] (ends[b] = ends[b] + ends[b - 1])
unused = sum [i = 1:rows] (b = bucket[i], ends[b] = ends[b] + 1, order[ends[b]] = i)
