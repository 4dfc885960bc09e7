"""A wrong solution of boj-1981, to try `gridway stress` on. It keeps one best range a cell."""

n = int(input())
a = [list(map(int, input().split())) for _ in range(n)]

best = {(0, 0): (a[0][0], a[0][0])}
queue = [(0, 0)]
for i, j in queue:
    for y, x in (i + 1, j), (i, j + 1), (i - 1, j), (i, j - 1):
        if 0 <= y < n and 0 <= x < n:
            low, high = min(best[i, j][0], a[y][x]), max(best[i, j][1], a[y][x])
            if (y, x) not in best or high - low < best[y, x][1] - best[y, x][0]:
                best[y, x] = low, high
                queue.append((y, x))

low, high = best[n - 1, n - 1]
print(high - low)
