"""Gradient descent with plain loops: right answers, model-written from the stubs alone."""

import math

import numpy as np


def dot(a, b):
    total = 0.0
    for i in range(len(a)):
        total += a[i] * b[i]
    return total


def floats(values):
    return [float(value) for value in values]


def move(x, amount, direction):
    return [x[i] + amount * direction[i] for i in range(len(x))]


def gram(X):
    columns = [[row[j] for row in X] for j in range(len(X[0]))]
    return [[dot(a, b) for b in columns] for a in columns]


def solve(A, b):
    # Gaussian elimination with partial pivoting.
    d = len(b)
    rows = [floats(A[i]) + [float(b[i])] for i in range(d)]
    for j in range(d):
        pivot = j
        for i in range(j + 1, d):
            if abs(rows[i][j]) > abs(rows[pivot][j]):
                pivot = i
        rows[j], rows[pivot] = rows[pivot], rows[j]
        for i in range(j + 1, d):
            rows[i] = move(rows[i], -rows[i][j] / rows[j][j], rows[j])
    x = [0.0] * d
    for i in reversed(range(d)):
        x[i] = (rows[i][d] - dot(x, rows[i])) / rows[i][i]
    return x


def mse_gradient(X, y, w):
    gradient = [0.0] * len(w)
    for i in range(len(y)):
        gradient = move(gradient, (dot(X[i], w) - y[i]) / len(y), X[i])
    return gradient


def gradient_descent(grad, x0, lr, steps):
    path = [floats(x0)]
    for _ in range(steps):
        path.append(move(path[-1], -lr, grad(np.array(path[-1]))))
    return path


def max_learning_rate(X):
    return 2 * len(X) / max(np.linalg.eigvalsh(gram(X)))


def sgd(X, y, w0, lr, batch_size, epochs):
    w = floats(w0)
    for _ in range(epochs):
        for start in range(0, len(y), batch_size):
            end = start + batch_size
            w = move(w, -lr, mse_gradient(X[start:end], y[start:end], w))
    return w


def newton_root(f, df, x0, steps):
    x = x0
    for _ in range(steps):
        x = x - f(x) / df(x)
    return x


def newton(grad, hess, x0, steps):
    x = floats(x0)
    for _ in range(steps):
        x = move(x, -1, solve(hess(np.array(x)), grad(np.array(x))))
    return x


def gauss_newton(residuals, jacobian, x0, steps):
    x = floats(x0)
    for _ in range(steps):
        r, J = residuals(np.array(x)), jacobian(np.array(x))
        right = [dot([row[j] for row in J], r) for j in range(len(x))]
        x = move(x, -1, solve(gram(J), right))
    return x


def multiply(A, B):
    columns = [[row[j] for row in B] for j in range(len(B[0]))]
    return [[dot(row, column) for column in columns] for row in A]


def bfgs_update(H, s, y):
    d = len(s)
    rho = 1 / dot(s, y)
    left = [[int(i == j) - rho * s[i] * y[j] for j in range(d)] for i in range(d)]
    right = [[left[j][i] for j in range(d)] for i in range(d)]
    product = multiply(multiply(left, H), right)
    return [move(product[i], rho * s[i], s) for i in range(d)]


def wolfe_step(f, grad, x, g, p):
    value, slope = f(x), dot(p, g)
    low, high, t = 0.0, math.inf, 1.0
    for _ in range(60):
        # The last term forgives rounding in f, which can hide a real fall near the minimum.
        if f(x + t * p) > value + 1e-4 * t * slope + 1e-12 * abs(value):
            high = t
        else:
            new_g = grad(x + t * p)
            if dot(p, new_g) >= 0.9 * slope:
                return t * p, new_g
            low = t
        t = 2 * t if high == math.inf else (low + high) / 2
    return t * p, grad(x + t * p)


def bfgs(f, grad, x0):
    x = np.array(floats(x0))
    H = np.eye(len(x))
    g = grad(x)
    for _ in range(900):
        if max(abs(g)) <= 1e-4:
            break
        s, new_g = wolfe_step(f, grad, x, g, -H @ g)
        if dot(s, new_g - g) > 0:
            H = np.array(bfgs_update(H, s, new_g - g))
        x, g = x + s, new_g
    return floats(x)
