// Computes y = a * x + y on the GPU, and checks the result.
#include <cstdio>
#include <cstdlib>

static void check(cudaError_t status) {
    if (status != cudaSuccess) {
        std::fprintf(stderr, "CUDA: %s\n", cudaGetErrorString(status));
        std::exit(EXIT_FAILURE);
    }
}

// ANCHOR: kernel
__global__ void saxpy(int n, float a, const float* x, float* y) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) y[i] = a * x[i] + y[i];
}
// ANCHOR_END: kernel

int main() {
    const int n = 1000000;
    float *x, *y;
    check(cudaMallocManaged(&x, n * sizeof(float)));
    check(cudaMallocManaged(&y, n * sizeof(float)));
    for (int i = 0; i < n; ++i) {
        x[i] = 1.0f;
        y[i] = 2.0f;
    }

    // ANCHOR: launch
    const int threads = 256;
    const int blocks = (n + threads - 1) / threads;
    saxpy<<<blocks, threads>>>(n, 3.0f, x, y);
    check(cudaGetLastError());
    check(cudaDeviceSynchronize());
    // ANCHOR_END: launch

    int wrong = 0;
    for (int i = 0; i < n; ++i) wrong += y[i] != 5.0f;
    std::printf("%d of %d results are wrong\n", wrong, n);

    check(cudaFree(x));
    check(cudaFree(y));
    return wrong == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
