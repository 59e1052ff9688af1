// Measures the two limits of a GPU from which the kernels' floors follow: the bytes that a copy reads and
// writes in a second, and the operations on floats in a second. A fused multiply-add counts as one.
#include <algorithm>
#include <cstdio>

constexpr int CHAINS = 16, ROUNDS = 4096, BLOCKS = 1 << 14, BLOCK = 256;

// Independent chains keep the arithmetic units busy.
__global__ void multiply_add(float *out, float a, float b)
{
    float x[CHAINS], sum = 0;
    for (int k = 0; k < CHAINS; k++)
        x[k] = threadIdx.x + k;
#pragma unroll 16
    for (int round = 0; round < ROUNDS; round++)
        for (int k = 0; k < CHAINS; k++)
            x[k] = fmaf(x[k], a, b);
    for (int k = 0; k < CHAINS; k++)
        sum += x[k];
    out[blockIdx.x * blockDim.x + threadIdx.x] = sum;
}

template <class Work> double median_seconds(Work work)
{
    cudaEvent_t start, stop;
    cudaEventCreate(&start);
    cudaEventCreate(&stop);
    float ms[9] = {};
    for (float &each : ms) {
        cudaEventRecord(start);
        work();
        cudaEventRecord(stop);
        cudaEventSynchronize(stop);
        cudaEventElapsedTime(&each, start, stop);
    }
    std::sort(ms, ms + 9);
    return ms[4] / 1000;
}

int main()
{
    // Far larger than any cache.
    const size_t bytes = 1 << 30;
    float *from = nullptr, *to = nullptr;
    cudaMalloc(&from, bytes);
    cudaMalloc(&to, bytes);
    const double arithmetic = median_seconds([&] { multiply_add<<<BLOCKS, BLOCK>>>(from, 0.5f, 1); });
    const double copy = median_seconds([&] { cudaMemcpyAsync(to, from, bytes, cudaMemcpyDeviceToDevice); });
    const cudaError_t error = cudaGetLastError();
    if (error != cudaSuccess) {
        fprintf(stderr, "%s\n", cudaGetErrorString(error));
        return 2;
    }
    printf("bytes_per_second=%.0f operations_per_second=%.0f\n", 2 * bytes / copy,
           (double)CHAINS * ROUNDS * BLOCKS * BLOCK / arithmetic);
}
